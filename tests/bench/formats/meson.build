benchmarks += {
  'n3': {'sources': files('n3.cpp')},
  'nn': {'sources': files('nn.cpp')},
  'families': {'sources': files('families.cpp', 'views.cpp', 'commands.cpp'), 'dependencies': [tool_dep]},
  'cereal': {'sources': files('cereal.cpp')},
}
