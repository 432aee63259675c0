project(
  'bindery',
  'cpp',
  version: '0.1.0',
  license: 'BSL-1.0',
  meson_version: '>=1.0.0',
  default_options: [
    'cpp_std=c++20',
    'optimization=2',
    'debug=false',
    'warning_level=3',
    'default_library=static',
    'b_ndebug=true',
    'b_staticpic=false',
  ],
)

cpp = meson.get_compiler('cpp')

# PFR gives member names from Boost 1.84 on. Meson's own search overlooks a Boost that is only headers.
if cpp.has_header('boost/pfr/core_name.hpp')
  boost_dep = declare_dependency()
else
  boost_dep = dependency('boost', version: '>=1.84', include_type: 'system')
endif

bindery_dep = declare_dependency(include_directories: ['include', 'schemas'], dependencies: boost_dep)
meson.override_dependency('bindery', bindery_dep)

# A parent project gets nothing else.
if meson.is_subproject()
  subdir_done()
endif

add_project_arguments(cpp.get_supported_arguments('-Wconversion', '-Wshadow'), language: 'cpp')

subdir('packaging')
if get_option('tools') or get_option('tests')
  subdir('tools/dependencies')
endif
if get_option('tools')
  subdir('tools')
  # Declared here so that it is built as build/bindery.
  if tool_main.length() > 0
    tool = executable('bindery', tool_main, tool_resources, dependencies: [tool_dep, static_runtime_dep], install: true)
  endif
else
  tool_dep = disabler()
endif
if get_option('tests')
  subdir('examples')
  subdir('tests')
endif
if get_option('tools') and get_option('tests')
  subdir('tests/bench')
endif
