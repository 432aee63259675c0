unit_tests += {'text': {'sources': files('library.cpp', 'tokens.cpp')}}
