unit_tests += {}
cli_tests += files('test_expected_n3.py', 'test_expected_nn.py')
