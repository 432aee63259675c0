tool_sources += files('compression.cpp', 'entries.cpp', 'file_names.cpp', 'phone_amb.cpp', 'signed_amb.cpp')
