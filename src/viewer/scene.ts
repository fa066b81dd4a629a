import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { unproject } from "./camera";
import type { Camera, Pixel, Point, Pose, Report } from "./data";
import { colourOf, colours, make } from "./dom";
import type { Moment, Select } from "./moment";

const yAxis = new THREE.Vector3(0, 1, 0);

/** The room in 3D, turned so that people stand upright. Lengths are millimetres. */
export class Scene {
  readonly element = make("div", { className: "stage" });
  private readonly renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
  private readonly eye = new THREE.PerspectiveCamera(40, 1, 10, 1e6);
  private readonly root = new THREE.Scene();
  private readonly bodies = new THREE.Group();
  private readonly upright: THREE.Quaternion;
  private readonly size: number;
  private readonly shapes = { bone: new THREE.CylinderGeometry(1, 1, 1, 8), joint: new THREE.SphereGeometry(1, 12, 8) };
  private readonly paints = new Map<string, THREE.Material>();

  /** `sample` has poses from all over the take. */
  constructor(private readonly report: Report, sample: Pose[], select: Select) {
    this.upright = new THREE.Quaternion().setFromUnitVectors(new THREE.Vector3(...report.up), yAxis);
    const boxes = sample.map((pose) => new THREE.Box3().setFromPoints(pose.flatMap((point) => (point ? [this.place(point)] : []))))
      .filter((box) => !box.isEmpty());
    const median = (values: number[], otherwise: number) => values.sort((a, b) => a - b)[values.length >> 1] ?? otherwise;
    this.size = median(boxes.map((box) => box.getSize(new THREE.Vector3()).length()), 1700);
    const floor = median(boxes.map((box) => box.min.y), 0) - 0.04 * this.size;
    const area = boxes.reduce((all, box) => all.union(box), new THREE.Box3());
    const middle = area.getCenter(new THREE.Vector3()).setY(floor);
    const grid = new THREE.GridHelper(10000, 20, 0x666666, 0x3a3a3a);
    grid.position.copy(middle);
    this.root.add(grid, this.bodies);
    for (const camera of report.cameras) this.addCamera(camera);

    const controls = new OrbitControls(this.eye, this.renderer.domElement);
    controls.target.copy(middle).setY(floor + 0.45 * this.size);
    const towardsFirst = this.place(report.cameras[0].centre).sub(middle).setY(0).normalize().applyAxisAngle(yAxis, 0.4);
    const distance = 1.1 * this.size + 0.8 * area.getSize(new THREE.Vector3()).length();
    this.eye.position.copy(controls.target).addScaledVector(towardsFirst.setY(0.35), distance);
    controls.update();
    controls.addEventListener("change", () => this.render());
    this.element.append(this.renderer.domElement);
    this.element.onclick = (event) => {
      const caster = new THREE.Raycaster();
      const { clientWidth, clientHeight } = this.element;
      caster.setFromCamera(new THREE.Vector2((2 * event.offsetX) / clientWidth - 1, 1 - (2 * event.offsetY) / clientHeight), this.eye);
      const hit = caster.intersectObject(this.bodies).find(({ object }) => "joint" in object.userData);
      if (hit) select(hit.object.userData.person, hit.object.userData.joint);
    };
  }

  draw(moment: Moment): void {
    this.bodies.clear();
    for (const truth of moment.truths) this.addBones(truth, () => colours.truth, 0.003);
    for (const person of moment.people) {
      this.addBones(person.pose, (joint) => colourOf(this.report.joints[joint]), 0.006);
      person.pose.forEach((point, joint) => {
        if (!point) return;
        const isSelected = person === moment.person && joint === moment.joint;
        const colour = isSelected ? colours.mark : person.status[joint] === "seen" ? colourOf(this.report.joints[joint]) : "#777777";
        const ball = this.addMesh(this.shapes.joint, colour, this.place(point));
        ball.scale.setScalar((isSelected ? 0.025 : 0.014) * this.size);
        ball.userData = { person: person.id ?? 0, joint };
      });
    }
    this.render();
  }

  private place(point: Point): THREE.Vector3 {
    return new THREE.Vector3(...point).applyQuaternion(this.upright);
  }

  private addMesh(shape: THREE.BufferGeometry, color: string, position: THREE.Vector3): THREE.Mesh {
    if (!this.paints.has(color)) this.paints.set(color, new THREE.MeshBasicMaterial({ color }));
    const mesh = new THREE.Mesh(shape, this.paints.get(color));
    mesh.position.copy(position);
    this.bodies.add(mesh);
    return mesh;
  }

  private addBones(pose: Pose, colour: (joint: number) => string, thickness: number): void {
    this.report.joints.forEach(({ parent }, joint) => {
      const [from, to] = [pose[parent], pose[joint]].map((point) => point && this.place(point));
      if (!from || !to) return;
      const bone = this.addMesh(this.shapes.bone, colour(joint), from.clone().lerp(to, 0.5));
      bone.scale.set(thickness * this.size, from.distanceTo(to), thickness * this.size);
      bone.quaternion.setFromUnitVectors(yAxis, to.sub(from).normalize());
    });
  }

  private addCamera(camera: Camera): void {
    const [width, height] = camera.size;
    const apex = this.place(camera.centre);
    const pinhole = { ...camera, lens: camera.lens.map(() => 0), fisheye: false };
    const corners = ([[0, 0], [width, 0], [width, height], [0, height]] as Pixel[]).map((pixel) => this.place(unproject(pinhole, pixel, 300)));
    const edges = corners.flatMap((corner, index) => [apex, corner, corner, corners[(index + 1) % 4]]);
    const canvas = make("canvas", { width: 256, height: 48 });
    Object.assign(canvas.getContext("2d")!, { font: "32px sans-serif", fillStyle: "#cccccc", textAlign: "center" }).fillText(camera.name, 128, 34, 256);
    const label = new THREE.Sprite(new THREE.SpriteMaterial({ map: new THREE.CanvasTexture(canvas), sizeAttenuation: false }));
    label.position.copy(apex).addScaledVector(yAxis, 250);
    label.scale.set(0.2, 0.0375, 1);
    this.root.add(label, new THREE.LineSegments(new THREE.BufferGeometry().setFromPoints(edges), new THREE.LineBasicMaterial({ color: 0xaaaaaa })));
  }

  private render(): void {
    const { clientWidth, clientHeight } = this.element;
    const aspect = clientWidth / clientHeight;
    if (aspect !== this.eye.aspect || this.renderer.getSize(new THREE.Vector2()).x !== clientWidth) {
      this.renderer.setDrawingBufferSize(clientWidth, clientHeight, devicePixelRatio);
      this.eye.aspect = aspect;
      this.eye.updateProjectionMatrix();
    }
    this.renderer.render(this.root, this.eye);
  }
}
