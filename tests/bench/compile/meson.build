# The command below cannot name the folders of a Boost that comes from the wrap.
if not cpp.has_header('boost/pfr/core_name.hpp')
  subdir_done()
endif

root = meson.project_source_root()
command = ['CCACHE_DISABLE=1']
foreach word : cpp.cmd_array() + get_option('cpp_args') + ['-I', root / 'include', '-I', root / 'schemas']
  command += f'\'@word@\''
endforeach
command += '-std=c++20 -O2 -c -o /dev/null \'@0@\''.format(meson.current_source_dir())

command_dep = declare_dependency(compile_args: '-DCOMPILE_COMMAND="@0@"'.format(' '.join(command)))
benchmarks += {'compile': {'sources': files('compile_time.cpp'), 'dependencies': command_dep}}
