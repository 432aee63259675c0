unit_tests += {
  'scenes': {'sources': files('n3.cpp', 'scene.cpp')},
  'references': {'sources': files('references.cpp'), 'dependencies': [declare_dependency(include_directories: '../../tools')]},
}
