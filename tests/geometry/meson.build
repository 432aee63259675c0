unit_tests += {
  'geometry': {'sources': files('files.cpp', 'models.cpp'), 'dependencies': [json_dep]},
}
