"use client";

import { useRef } from "react";
import { Button, type ButtonProps } from "./button";

interface FileButtonProps extends ButtonProps {
  accept: string;
  multiple?: boolean;
  onFiles(files: File[]): void;
}

export function FileButton({ accept, multiple, onFiles, ...button }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // Picking the same file again, after it was fixed, must count as a change.
          target.value = "";
        }}
      />
    </>
  );
}
