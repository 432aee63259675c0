# Each folder adds to these two lists.
tool_sources = files(
  # The slowest to compile come first.
  'formats/nn_little_endian.cpp',
  'formats/nn_big_endian.cpp',
  'formats/n3_others.cpp',
  'formats/n3_models.cpp',
  'core/code_page.cpp',
  'core/console.cpp',
  'core/converter.cpp',
  'core/files.cpp',
  'core/formats.cpp',
  'core/json_file.cpp',
  'core/settings.cpp',
  'core/survey.cpp',
  'verbs/check.cpp',
  'verbs/convert.cpp',
  'verbs/diff.cpp',
  'verbs/explain.cpp',
  'verbs/info.cpp',
  'verbs/layout.cpp',
  'verbs/pack.cpp',
  'verbs/unpack.cpp',
  'verbs/verify.cpp',
)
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
tool_main = files('main.cpp')
