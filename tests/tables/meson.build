cli_tests += files('test_csv.py')
