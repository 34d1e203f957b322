// The scenario's `drawings`, to trace over, and the button that adds one.
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { addingDrawing } from "../../edit/drawings";
import { Problem } from "../../engine/problem";
import type { Drawing } from "../../engine/scenery";
import type { Point } from "../../engine/types";
import { FileButton } from "../controls";
import { useDesk } from "../desk";

const LONGEST_SIDE = 3000;

function Sheet({ drawing }: { drawing: Drawing }): JSX.Element | null {
  const { stage } = useDesk();
  const { x, y, width, height, svg } = drawing;
  const address = useMemo(
    () => URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })),
    [svg],
  );
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  if (!stage.scale.value) return null;
  const [top, foot] = [
    stage.view.project(x, y + height),
    stage.view.project(x + width, y),
  ] as Point[];
  return (
    <image
      href={address}
      x={top.x}
      y={top.y}
      width={foot.x - top.x}
      height={foot.y - top.y}
      opacity="0.55"
    />
  );
}

export function Backdrop(): JSX.Element {
  const { drawings } = useDesk().lab.opening.value;
  return (
    <>
      {drawings.map((drawing) => (
        <Sheet key={`${drawing.x} ${drawing.y}`} drawing={drawing} />
      ))}
    </>
  );
}

/** Any picture that the browser shows, the right way up, as a PNG that the engine can measure. */
async function asPng(file: File): Promise<{ bytes: Uint8Array; aspect: number }> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
  } catch {
    throw new Problem(
      `a browser cannot show \`${file.name}\`; save it as a PNG, or for a DXF use \`ecotone lab FILE\``,
    );
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const aspect = image.width / image.height;
  if (file.type === "image/png") return { bytes: new Uint8Array(await file.arrayBuffer()), aspect };
  const scale = LONGEST_SIDE / Math.max(image.width, image.height);
  const canvas = new OffscreenCanvas(scale * image.width, scale * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return { bytes: new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer()), aspect };
}

export function BackdropChooser(): JSX.Element {
  const { workspace, builder, lab, notices } = useDesk();
  const take = async ([file]: File[]) => {
    const name = file.name.replace(/(\.\w+)?$/, ".png");
    const { bytes, aspect } = await asPng(file);
    const { width, height } = lab.opening.value.frame.about;
    const root = builder.root.value;
    if (!root) return;
    await workspace.addFiles(new Map([[name, bytes]]));
    await builder.change(...addingDrawing(root, name, Math.min(width, height * aspect)));
    notices.say("To give it its true size, choose “scale of a drawing” under Draw.");
  };
  return <FileButton take={take}>Trace a picture</FileButton>;
}
