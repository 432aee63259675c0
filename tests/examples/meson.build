if is_variable('tool')
  programs = [tool]
  foreach name, program : examples
    programs += program
  endforeach
  test('test_examples', python, args: files('test_examples.py'), env: test_environment, depends: programs, suite: 'cli')
endif
