# What the command line and the opt-in headers need. Linked statically where possible, so that the tool starts fast.
xsimd_dep = dependency('xsimd', version: '>=13', include_type: 'system')
threads_dep = dependency('threads')
if get_option('tools')
  cli11_dep = dependency('CLI11', version: '>=2.4', include_type: 'system')
  zlib_dep = dependency('zlib', static: true, include_type: 'system')
  png_dep = dependency('libpng', static: true, include_type: 'system')
  iconv_dep = dependency('iconv')
else
  # The tests that need these are left out.
  zlib_dep = disabler()
  png_dep = disabler()
  iconv_dep = disabler()
endif

json_args = ['-DBOOST_JSON_NO_LIB', '-DBOOST_CONTAINER_NO_LIB']
json_dep = declare_dependency(
  compile_args: json_args,
  dependencies: boost_dep,
  link_with: static_library('boost_json', 'boost_json.cpp', cpp_args: json_args, dependencies: boost_dep),
)

static_runtime_dep = declare_dependency(
  link_args: cpp.get_supported_link_arguments(
    host_machine.system() == 'windows' ? ['-static'] : ['-static-libstdc++', '-static-libgcc'],
  ),
)
