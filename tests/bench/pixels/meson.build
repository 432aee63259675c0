benchmarks += {'pixels': {'sources': files('cipher.cpp', 'pixels.cpp'), 'dependencies': [tool_dep, squish_dep, stb_dep]}}
