from cpa.commands.frames import build_frames as build_frames  # FORWARD
from cpa.commands.frames import merge_frames as merge_frames  # FORWARD
from cpa.commands.frames import show_frames as show_frames  # FORWARD
from cpa.commands.frames import tag_frames as tag_frames  # FORWARD
from cpa.frames.filters import Filtering as Filtering  # FORWARD
