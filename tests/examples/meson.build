cli_tests += files('test_examples.py')
