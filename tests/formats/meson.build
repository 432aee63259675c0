unit_tests += {'n3': {'sources': files('n3.cpp')}, 'nn_views': {'sources': files('nn_views.cpp')}}
# Only where the tool is built too, as it takes as long to compile.
unit_tests += {'open': {'sources': files('open.cpp'), 'dependencies': tool_dep.partial_dependency()}}
cli_tests += files('test_expected_n3.py', 'test_expected_nn.py')
