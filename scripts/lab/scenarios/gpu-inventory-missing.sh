fault="The program that should list ep1's GPUs is not installed."
cause='The startd on ep1 exits at every start because it cannot run the program that counts its GPUs.'
jobs=()
key=('inventory script')
says='^(?=.*GPUs)(?=.*(cannot|could not) (run|execute))'
noise=('Sending obituary' "${AFTER_DAEMON_EXIT[@]}")

scenario() {
  config ep1 'MACHINE_RESOURCE_INVENTORY_GPUs = /opt/site/find_gpus'
  start_ap
  master ep1
  logged ep1 MasterLog 'STARTD.*exited with status [1-9]' 2
}
