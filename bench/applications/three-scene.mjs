// three.js animates a scene graph without drawing it: keyframes, world matrices, frustum culling, bounds and picking by ray.
import * as THREE from 'three';
import { random, between, pick, times, record, checksum } from './common.cjs';

const spread = (size) => (random() - 0.5) * size;
const turn = () => new THREE.Quaternion().setFromEuler(new THREE.Euler(spread(3), spread(3), spread(3)));
const outline = () =>
  new THREE.Shape(
    times(12, (i) => new THREE.Vector2(0.5 + random(), 0).rotateAround(new THREE.Vector2(), (i * Math.PI) / 6)),
  );
const geometries = times(40, () =>
  pick([
    () => new THREE.BoxGeometry(1 + random(), 1, 1 + random(), 2, 2, 2),
    () => new THREE.SphereGeometry(0.5 + random(), between(8, 24), between(6, 16)),
    () => new THREE.TorusKnotGeometry(0.8, 0.2, between(32, 64), 8),
    () => new THREE.CylinderGeometry(random(), 1, 2, between(8, 32)),
    () => new THREE.ExtrudeGeometry(outline(), { depth: random(), bevelSegments: 2 }),
  ])(),
);
const material = new THREE.MeshStandardMaterial();

const scene = new THREE.Scene();
const mixer = new THREE.AnimationMixer(scene);
const meshes = [];
function grow(parent, depth) {
  const mesh = new THREE.Mesh(pick(geometries), material);
  mesh.userData.number = meshes.push(mesh);
  mesh.position.set(spread(6), spread(6), spread(6));
  mesh.scale.setScalar(0.6 + random() * 0.4);
  parent.add(mesh);
  if (depth === 0) return mesh;
  const track = new THREE.QuaternionKeyframeTrack(
    '.quaternion',
    [0, 1, 2, 3],
    times(4, turn).flatMap((q) => q.toArray()),
  );
  mixer.clipAction(new THREE.AnimationClip('sway', 3, [track]), mesh).play();
  times(between(1, 4), () => grow(mesh, depth - 1));
  return mesh;
}
for (let i = 0; i < 80; i++) grow(scene, 3).position.set(spread(80), spread(20), spread(80));

const camera = new THREE.PerspectiveCamera(50, 16 / 9, 0.1, 200);
const frustum = new THREE.Frustum(),
  projection = new THREE.Matrix4(),
  bounds = new THREE.Box3(),
  raycaster = new THREE.Raycaster();
let visible = 0,
  hits = 0;
for (let frame = 0; frame < 200; frame++) {
  mixer.update(1 / 30);
  scene.updateMatrixWorld();
  camera.position.setFromCylindricalCoords(55, frame / 40, 12);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  frustum.setFromProjectionMatrix(projection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
  scene.traverseVisible((object) => (visible += object.isMesh && frustum.intersectsObject(object) ? 1 : 0));
  record(
    bounds
      .setFromObject(scene)
      .getSize(new THREE.Vector3())
      .toArray()
      .map((side) => side.toFixed(2)),
  );
  for (let ray = 0; ray < 20; ray++) {
    raycaster.setFromCamera(new THREE.Vector2(spread(2), spread(1)), camera);
    const [nearest] = raycaster.intersectObject(scene);
    if (!nearest) continue;
    hits++;
    record([nearest.object.userData.number, nearest.faceIndex, nearest.distance.toFixed(2)]);
  }
}
console.log(meshes.length, 'meshes,', visible, 'in view over all frames,', hits, 'rays hit');
console.log('checksum', checksum());
