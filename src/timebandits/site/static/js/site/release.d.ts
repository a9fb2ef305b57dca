// build/release.py writes the module that this describes.

export const ROOT: URL;
export const ASSETS: URL;
export const release: {
  hello: HelloReply;
  friends: FriendsSettings | null;
  large: Record<string, { path: string; size: number }>;
};
