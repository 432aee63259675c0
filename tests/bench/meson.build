# Each folder adds to this:
#   benchmarks += {'NAME': {'sources': files(...), 'dependencies': [...]}}
# `bench` holds them all; `bench_NAME` holds one.
benchmarks = {}

# The peers.
wanted = get_option('benchmarks')
squish_dep = cpp.find_library('squish', has_headers: 'squish.h', required: wanted)
stb_dep = dependency('stb', include_type: 'system', required: wanted)
if not (cpp.has_header('cereal/cereal.hpp', required: wanted) and squish_dep.found() and stb_dep.found())
  subdir_done()
endif

subdir('compile')
subdir('formats')
subdir('pixels')
subdir('text')

harness_dependencies = [corpus_dep, json_dep]
harness_dep = declare_dependency(
  dependencies: harness_dependencies,
  link_with: static_library(
    'harness',
    'harness.cpp',
    cpp_args: '-DBINDERY_TOOL="@0@"'.format(meson.project_build_root() / 'bindery'),
    dependencies: [harness_dependencies, cli11_dep],
    override_options: ['optimization=0'],
    build_by_default: false,
  ),
)

all_benchmarks = []
foreach name, unit : benchmarks
  needs = [bindery_dep, harness_dep]
  needs += unit.get('dependencies', [])
  headers = []
  foreach need : needs
    headers += need.partial_dependency(compile_args: true, includes: true)
  endforeach
  rows = static_library(name, unit['sources'], dependencies: headers, build_by_default: false)
  rows_dep = declare_dependency(link_whole: rows, dependencies: needs)
  executable('bench_' + name, dependencies: rows_dep, link_language: 'cpp', build_by_default: false)
  all_benchmarks += rows_dep
endforeach
executable('bench', dependencies: [harness_dep, all_benchmarks], link_language: 'cpp', build_by_default: false)
