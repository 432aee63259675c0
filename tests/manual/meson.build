cli_tests += files('test_manual.py')
# Not for other machines, where the tool is left out: the NN blocks take long to compile.
unit_tests += {'manual': {'sources': files('n3.cpp', 'nn.cpp'), 'dependencies': tool_dep.partial_dependency()}}
