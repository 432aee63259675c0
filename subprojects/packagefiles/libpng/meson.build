project('libpng', 'c', version: '1.6.58', default_options: ['warning_level=0', 'werror=false'])

sources = ['png.c']
foreach name : 'error get mem pread read rio rtran rutil set trans wio write wtran wutil'.split()
  sources += 'png' + name + '.c'
endforeach
configure_file(input: 'scripts/pnglibconf.h.prebuilt', output: 'pnglibconf.h', copy: true)
needs = [dependency('zlib', static: true), meson.get_compiler('c').find_library('m', required: false)]
png = static_library('png', sources, c_args: ['-DPNG_ARM_NEON_OPT=0', '-DPNG_POWERPC_VSX_OPT=0'], dependencies: needs)
meson.override_dependency('libpng', declare_dependency(include_directories: '.', link_with: png, dependencies: needs))
