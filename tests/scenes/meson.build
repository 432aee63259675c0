unit_tests += {
  'scenes': {'sources': files('n3.cpp', 'nn.cpp', 'scene.cpp')},
  'references': {
    'sources': files('references.cpp'),
    'dependencies': [declare_dependency(include_directories: '../../tools')],
  },
}

if is_variable('tool')
  test(
    'test_models',
    python,
    args: files('test_models.py'),
    env: test_environment,
    depends: [tool, examples['island'], examples['make_samples']],
    suite: 'cli',
    timeout: 600,
  )
endif
