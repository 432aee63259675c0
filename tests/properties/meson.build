unit_tests += {'properties': {'sources': files('properties.cpp'), 'dependencies': [tool_dep]}}
