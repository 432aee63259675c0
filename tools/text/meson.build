tool_sources += files('port.cpp', 'text.cpp')
