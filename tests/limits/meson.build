# They rest on resource limits and signals.
if host_machine.system() == 'linux'
  cli_tests += files('test_edits.py', 'test_hostile.py', 'test_outputs.py', 'test_scaling.py')
endif
