tool_sources += files('compression.cpp', 'entries.cpp', 'file_names.cpp')
