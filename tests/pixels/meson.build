unit_tests += {'pixels': {'sources': files('codecs.cpp', 'documents.cpp')}}
if host_machine.endian() == 'little'
  unit_tests += {'lanes': {'sources': files('lanes.cpp'), 'dependencies': [xsimd_dep]}}
endif
cli_tests += files('test_pictures.py')
