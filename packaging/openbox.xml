<?xml version="1.0" encoding="UTF-8"?>
<!-- Openbox for a kiosk. Save it as ~/.config/openbox/rc.xml; see install.md. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <applications>
    <application class="worldtree">
      <position force="yes">
        <x>0</x>
        <y>0</y>
        <!-- The monitor that shows World Tree, from 1. -->
        <monitor>1</monitor>
      </position>
    </application>
  </applications>
  <!-- No shortcuts or menus, so that visitors can open nothing. -->
  <keyboard/>
  <mouse>
    <context name="Client">
      <mousebind button="Left" action="Press"><action name="Focus"/></mousebind>
    </context>
  </mouse>
</openbox_config>
