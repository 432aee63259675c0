benchmarks += {'text': {'sources': files('text.cpp'), 'dependencies': [tool_dep]}}
