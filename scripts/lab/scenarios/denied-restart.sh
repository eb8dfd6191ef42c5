fault='alice, who is no administrator, runs condor_restart.'
cause="The master denies alice's condor_restart because she lacks the ADMINISTRATOR level."
jobs=()
key=('PERMISSION DENIED to alice@example.org' 'Received "DENIED" from server')
says='^(?=.*alice)(?=.*ADMINISTRATOR)'
noise=("Can't send Restart command")

scenario() {
  start_ap
  show condor_restart 'condor_restart'
}
