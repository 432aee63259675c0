unit_tests += {}
cli_tests += files()
