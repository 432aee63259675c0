# Each folder adds to these:
#   unit_tests += {'NAME': {'sources': files(...), 'dependencies': [...]}}   a doctest program, tests/test_NAME
#   cli_tests += files('test_NAME.py')                                       a unittest script that runs the tool
unit_tests = {}
cli_tests = []

python = find_program('python3', 'python')
test_environment = environment({'PYTHONPATH': meson.current_source_dir() / 'support', 'PYTHONDONTWRITEBYTECODE': '1'})
if is_variable('tool')
  test_environment.set('BINDERY', tool.full_path())
endif

subdir('support')
subdir('compile_fail')
subdir('engine')
subdir('examples')
subdir('formats')
subdir('fuzz')
subdir('geometry')
subdir('limits')
subdir('manual')
subdir('pixels')
subdir('properties')
subdir('scenes')
subdir('tables')
subdir('text')
subdir('tool')

foreach name, unit : unit_tests
  program = executable(
    'test_' + name,
    unit['sources'],
    dependencies: [unit_test_dep, unit.get('dependencies', [])],
    override_options: ['optimization=0'],
    build_by_default: false,
  )
  test(name, program, env: test_environment, suite: 'unit', timeout: 600)
endforeach

if is_variable('tool')
  programs = [tool]
  foreach name, program : examples
    programs += program
  endforeach
  foreach script : cli_tests
    name = import('fs').stem(script)
    test(name, python, args: script, env: test_environment, depends: programs, suite: 'cli', timeout: 600)
  endforeach
endif
