# Makes versions 1.0 and 2.0 of a Python package "sample" in /srv/wheels, and a requirements file that names the first.
mkdir -p /srv/wheels
for version in 1.0 2.0; do
  cd "$(mktemp -d)"
  about=sample-$version.dist-info
  mkdir $about
  echo "VERSION = '$version'" >sample.py
  printf 'Metadata-Version: 2.1\nName: sample\nVersion: %s\n' $version >$about/METADATA
  printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' >$about/WHEEL
  printf '%s,,\n' sample.py $about/METADATA $about/WHEEL $about/RECORD >$about/RECORD
  python3 -m zipfile -c /srv/wheels/sample-$version-py3-none-any.whl sample.py $about
done
echo 'sample==1.0' >/srv/wheels/r.txt
