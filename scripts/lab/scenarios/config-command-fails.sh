fault="A script that supplies part of alice's configuration exits with status 3."
cause='condor_q cannot read its configuration because the command site-config failed with exit code 3.'
jobs=()
key=('command terminated with exit code')
says='(command|script|program).{0,80}(code|status) 3\b'

scenario() {
  start_ap
  script site-config 'echo "no ticket" >&2; exit 3'
  put my.config 'LOCAL_CONFIG_FILE = ./site-config |'
  show condor_q 'CONDOR_CONFIG=my.config condor_q'
}
