# It runs the machine's own GCC and Clang, and needs Boost where they look or where the flags say.
if not meson.is_cross_build() and cpp.has_header('boost/pfr/core_name.hpp')
  test(
    'test_mistakes',
    python,
    args: [files('test_mistakes.py'), get_option('cpp_args')],
    env: test_environment,
    suite: 'compile',
    timeout: 600,
  )
endif
