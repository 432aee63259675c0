cli_tests += files('test_archives.py', 'test_check.py', 'test_container.py', 'test_verbs.py')
