unit_tests += {'text': {'sources': files('library.cpp', 'tokens.cpp')}}
cli_tests += files('test_nn_text.py', 'test_nn_text_corpus.py')
