if get_option('b_sanitize') != 'none'
  subdir_done()
endif

limits_cost = executable('cost', 'cost.c')
alias_target('bench-limits', limits_cost, settings_avail)
benchmark('limits', find_program('python3'),
  args: ['-B', files('run.py'), limits_cost, settings_avail],
  timeout: 300,
  verbose: true,
)
