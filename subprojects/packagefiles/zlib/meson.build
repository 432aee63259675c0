project('zlib', 'c', version: '1.3.1', default_options: ['warning_level=0', 'werror=false'])

sources = []
foreach name : 'adler32 compress crc32 deflate infback inffast inflate inftrees trees uncompr zutil'.split()
  sources += name + '.c'
endforeach
zlib_dep = declare_dependency(include_directories: '.', link_with: static_library('z', sources))
meson.override_dependency('zlib', zlib_dep)
