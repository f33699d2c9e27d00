subdir('programs')

sampling_tests = ['harmless', 'launcher', 'linked', 'merge', 'messages', 'metrics', 'results']
foreach name : sampling_tests + ['stacks', 'summary', 'survival', 'timeline', 'timers']
  test('sampling-' + name, python,
    args: files('test_@0@.py'.format(name)),
    env: command_env,
    depends: [profcore_run, profcore_preload, sampled_programs],
    suite: 'sampling',
    timeout: 300,
  )
endforeach
