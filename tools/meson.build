# Each folder adds to these two lists.
tool_sources = files()
tool_dependencies = [bindery_dep, cli11_dep, iconv_dep, json_dep, png_dep, threads_dep, xsimd_dep, zlib_dep]

subdir('archives')
subdir('pixels')
subdir('scenes')
subdir('tables')
subdir('text')

# Everything but main, so that tests and benchmarks can link it too.
tool_dep = declare_dependency(
  include_directories: '.',
  dependencies: tool_dependencies,
  link_whole: static_library('tool', tool_sources, include_directories: '.', dependencies: tool_dependencies),
)
tool_main = import('fs').exists('main.cpp') ? files('main.cpp') : []
