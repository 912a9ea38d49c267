# run-faults.sh LAST COMMAND... runs a program for each fault from 0 to LAST, and
# prints its status. It shows stdout for 0, and only stderr for the others.
last=$1
shift
echo 0 1 | "$@"
echo "status $?"
for fault in $(seq "$last"); do
  echo "$fault 1 7" | "$@" 2>&1 >/dev/null
  echo "status $?"
done
