#!/usr/bin/env bash
# Starts a Slurm of two nodes on loopback, submits FOLDER/plan, and kills node b in the middle of a shard.
#
#     unshare --net --uts bash slurm.sh FOLDER SUBMIT-SCRIPT HIGHLANDER
set -euo pipefail
cd "$1"
here=$PWD submit=$2 highlander=$3

# The host's own network and name must never be touched: a new namespace has `lo` down.
[[ -z $(ip -oneline link show up) ]] || { echo "run this under unshare --net --uts" >&2; exit 1; }
ip link set lo up
ip address add 127.0.0.2/8 dev lo
hostname localhost

daemons=()
finish() {
    local status=$?
    ((status == 0)) || tail -n 20 ./*.log plan/logs/* >&2 || true
    [[ ! -s victim ]] || kill -KILL "$(cat victim)" 2>/dev/null || true
    timeout 3 scancel --me 2>/dev/null || true
    kill "${daemons[@]}" 2>/dev/null || true
    wait
}
trap finish EXIT
trap 'exit 1' TERM
await() { until "$@"; do sleep 0.2; done; }

mkdir state
head -c 128 /dev/urandom >munge.key
chmod 600 munge.key
export SLURM_CONF=$here/slurm.conf
cat >slurm.conf <<EOF
ClusterName=pit
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$here/munge.socket,cred_expire=10
StateSaveLocation=$here/state
SlurmdSpoolDir=$here/spool-%n
SlurmctldPidFile=$here/slurmctld.pid
SlurmdPidFile=$here/slurmd-%n.pid
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,batch_sched_delay=0
NodeName=a NodeHostname=localhost NodeAddr=127.0.0.1 Port=17001 CPUs=1
NodeName=b NodeHostname=localhost NodeAddr=127.0.0.1 Port=17002 CPUs=1
PartitionName=pit Nodes=a,b Default=YES State=UP
EOF

# The real binary, but on node b it is frozen as soon as it says that it has begun its shard.
cat >wrapper <<EOF
#!/usr/bin/env bash
[[ \$1 == shard && \${SLURMD_NODENAME:-} ]] || exec "$highlander" "\$@"
echo "\$SLURMD_NODENAME \$SLURM_ARRAY_TASK_ID" >>"$here/starts"
[[ \$SLURMD_NODENAME == b ]] || exec "$highlander" "\$@"
exec "$highlander" "\$@" 2> >(read -r && kill -STOP \$\$ && echo \$\$ >"$here/victim")
EOF
chmod +x wrapper

munged --foreground --force --key-file=munge.key --socket="$here/munge.socket" \
    --pid-file="$here/munged.pid" --seed-file="$here/munged.seed" &>munged.log &
daemons+=($!)
await test -S munge.socket
slurmctld -D &>slurmctld.log &
daemons+=($!)
for node in a b; do
    slurmd -D -N $node &>slurmd-$node.log &
    daemons+=($!)
done
both_are_idle() { [[ $(sinfo --noheader --states=idle --format='%D %t' 2>/dev/null) == '2 idle' ]]; }
await both_are_idle

HIGHLANDER=$here/wrapper "$submit" plan

await test -s victim
lost=$(awk '$1 == "b" { print $2 }' starts)
test ! -e "$(printf 'plan/shards/%05d.json' "$lost")"
kill -KILL "${daemons[-1]}"
# Slurm would find that out for itself after SlurmdTimeout, which is minutes.
scontrol update NodeName=b State=DOWN Reason=lost
kill -KILL "$(cat victim)"
rm victim

await test -e plan/result.json
grep --quiet --line-regexp "a $lost" starts
echo "node b was lost in shard $lost, and node a ran it again"
