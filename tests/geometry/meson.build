unit_tests += {
  'geometry': {'sources': files('files.cpp', 'models.cpp', '../support/allocations.cpp'), 'dependencies': [json_dep]},
}
