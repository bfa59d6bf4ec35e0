<?xml version="1.0" encoding="UTF-8"?>
<!-- Puts World Tree on one monitor. Save it as ~/.config/openbox/rc.xml and set the
     number, which counts from 1. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <applications>
    <application class="worldtree">
      <position force="yes">
        <x>0</x>
        <y>0</y>
        <monitor>2</monitor>
      </position>
    </application>
  </applications>
  <!-- No desktop shortcuts, so that visitors' keys open nothing. -->
  <keyboard/>
</openbox_config>
