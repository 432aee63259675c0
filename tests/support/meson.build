doctest_dep = dependency('doctest', version: '>=2.4.9', include_type: 'system')

corpus_dep = declare_dependency(
  include_directories: '..',
  link_with: static_library('corpus', 'corpus.cpp', build_by_default: false),
)

# ASan catches null pointers anyway, and GCC cannot compare addresses in constant expressions under those checks.
sanitizer_args = [
  '-fsanitize=address,undefined',
  '-fno-sanitize=null,nonnull-attribute,returns-nonnull-attribute,vptr',
  '-fno-sanitize-recover=all',
]
sanitize = get_option('sanitize_tests').require(cpp.links('int main() {}', args: sanitizer_args, name: 'sanitizers'))
if not sanitize.allowed()
  sanitizer_args = []
endif

test_args = ['-UNDEBUG', '-D_GLIBCXX_ASSERTIONS=1', '-DDOCTEST_CONFIG_SUPER_FAST_ASSERTS']
# There doctest would number cases by line, and those from two headers would clash.
if cpp.get_id() == 'clang' and cpp.has_argument('-Wno-c2y-extensions')
  test_args += ['-DDOCTEST_COUNTER=__COUNTER__', '-Wno-c2y-extensions']
endif

unit_test_dep = declare_dependency(
  compile_args: [sanitizer_args, test_args],
  link_args: sanitizer_args,
  dependencies: [bindery_dep, corpus_dep, doctest_dep],
  link_with: static_library(
    'doctest_main',
    'main.cpp',
    dependencies: doctest_dep,
    override_options: ['optimization=0'],
    build_by_default: false,
  ),
)
