unit_tests += {}
cli_tests += files('test_check.py')
