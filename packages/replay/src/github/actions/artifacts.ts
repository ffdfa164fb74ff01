import { gap, type KnownAction, nothing } from "./action.ts";

export const uploadArtifact: KnownAction = {
  names: /^actions\/upload-(pages-)?artifact(\/merge)?$/,
  plan: () => [nothing("Artifacts are not kept.")],
};

export const downloadArtifact: KnownAction = {
  names: /^[\w-]+\/(action-)?download-artifact$/,
  plan: () => [gap("artifact", "It needs an artifact of another job.")],
};
