tool_sources += files('convert_tables.cpp')
