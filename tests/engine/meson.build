unit_tests += {
  'engine': {'sources': files('rules.cpp', 'pointers.cpp', 'storage.cpp', 'tree.cpp')},
  'json': {'sources': files('json.cpp'), 'dependencies': [json_dep]},
  # It replaces operator new, so it is a program of its own.
  'allocation': {'sources': files('allocation.cpp', '../support/allocations.cpp')},
}
