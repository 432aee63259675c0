# Only `run` in this folder configures a build that has libFuzzer's instrumentation.
if not get_option('cpp_args').contains('-fsanitize=fuzzer-no-link')
  subdir_done()
endif

# Of the tool, only what the targets reach, as a sanitised build is slow.
fuzzed_sources = []
foreach name : [
  'formats/nn_little_endian', 'formats/nn_big_endian', 'formats/n3_others', 'formats/n3_models',
  'core/code_page', 'core/console', 'core/converter', 'core/files', 'core/formats', 'core/json_file', 'core/settings',
  'pixels/kernels', 'tables/convert_tables', 'text/text',
]
  fuzzed_sources += files('../../tools' / name + '.cpp')
endforeach

executable(
  'fuzz',
  'views_nn_little_endian.cpp',
  'views_nn_big_endian.cpp',
  'views_n3.cpp',
  'decoders.cpp',
  'fuzz.cpp',
  'targets.cpp',
  fuzzed_sources,
  include_directories: '../../tools',
  dependencies: [tool_dependencies, corpus_dep],
  link_args: '-fsanitize=fuzzer',
  build_by_default: false,
)
