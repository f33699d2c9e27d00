libdw_dep = dependency('libdw', required: get_option('backends'), include_type: 'system')
pcre2_dep = dependency('libpcre2-8', required: get_option('backends'), include_type: 'system')
with_backends = libdw_dep.found() and pcre2_dep.found()

subdir('registry')
if with_backends
  subdir('runtime')
  subdir('sampling')
  subdir('causal')
  subdir('gpu')
endif
