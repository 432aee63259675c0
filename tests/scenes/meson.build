unit_tests += {
  'scenes': {'sources': files('scene.cpp')},
  'references': {'sources': files('references.cpp'), 'dependencies': [declare_dependency(include_directories: '../../tools')]},
}
