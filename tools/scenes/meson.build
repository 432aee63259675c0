tool_sources += files('scenes.cpp')
