// A picture of a floor plan, to trace over. It is one of the project's files, though no scenario reads it.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Problem } from "../../engine/problem";
import type { Point } from "../../engine/types";
import { toBase64 } from "../../text/base64";
import { FileButton } from "../controls";
import { useDesk } from "../desk";

const MOST_MEGABYTES = 10;
const NAME = /^backdrop\.(png|jpeg)$/;

/** It is as large as fits in the world, from the south-west corner. */
export function Backdrop(): JSX.Element | null {
  const { workspace, lab, stage } = useDesk();
  const [name, bytes] =
    [...workspace.project.value.draft.files].findLast(([file]) => NAME.test(file)) ?? [];
  const address = useMemo(
    () =>
      bytes &&
      `data:image/${name?.match(NAME)?.[1]};base64,${toBase64(bytes).replaceAll("-", "+").replaceAll("_", "/")}`,
    [bytes],
  );
  const { width, height } = lab.opening.value.frame.about;
  const [top, foot] = [stage.view.project(0, height), stage.view.project(width, 0)] as Point[];
  if (!address || !stage.scale.value) return null;
  return (
    <image
      href={address}
      x={top.x}
      y={top.y}
      width={foot.x - top.x}
      height={foot.y - top.y}
      preserveAspectRatio="xMinYMax"
      opacity="0.55"
    />
  );
}

export function BackdropChooser(): JSX.Element {
  const { workspace, builder } = useDesk();
  const take = async ([file]: File[]) => {
    const name = `backdrop.${file.type.replace("image/", "")}`;
    if (!NAME.test(name) || file.size > MOST_MEGABYTES * 1e6)
      throw new Problem(`\`${file.name}\` must be a PNG or a JPEG of at most ${MOST_MEGABYTES} MB`);
    await workspace.addFiles(new Map([[name, new Uint8Array(await file.arrayBuffer())]]));
    await builder.run();
  };
  return (
    <FileButton take={take} title="It is fitted into the world, so give the world the plan's size">
      Trace a picture
    </FileButton>
  );
}
