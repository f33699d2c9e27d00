# The pages build programs with plain cc, which can't link a sanitized library.
if get_option('b_sanitize') != 'none'
  subdir_done()
endif

pages = ['README', 'docs/api', 'docs/architecture', 'docs/files', 'docs/install', 'docs/schema', 'docs/tutorial']
pages += ['docs/command-lines', 'docs/places', 'docs/syntax', 'docs/comparing', 'docs/editing']
pages += ['docs/groups', 'docs/profiler/migrating', 'docs/performance', 'docs/profiler/settings', 'docs/settings-avail']
pages += ['docs/daemons', 'docs/a-daemon', 'docs/a-container']
pages += ['docs/porting', 'docs/upgrading', 'docs/reference']
if with_backends
  pages += ['docs/profiler/sampling', 'docs/profiler/causal', 'docs/profiler/presets']
endif
if with_backends and with_opencl and find_program('clpeak', required: false).found()
  pages += 'docs/profiler/gpu'
endif

foreach page : pages
  test(page, python,
    args: files('test_page.py', '../..' / page + '.md'),
    env: command_env,
    suite: 'docs',
    timeout: 300,
  )
endforeach

test('reference', python, args: files('test_reference.py'), env: command_env, suite: 'docs')
