unit_tests += {'n3': {'sources': files('n3.cpp')}, 'nn_views': {'sources': files('nn_views.cpp')}}
cli_tests += files('test_expected_n3.py', 'test_expected_nn.py')
